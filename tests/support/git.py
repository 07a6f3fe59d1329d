"""Running git in a test's project, whatever the machine's own configuration."""

import os
import subprocess

_ENVIRONMENT = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
_AUTHOR = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]


def git(root, *arguments):
    command, environment = ["git", *_AUTHOR, *arguments], os.environ | _ENVIRONMENT
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def commit_all(root):
    git(root, "add", "-A")
    git(root, "commit", "--allow-empty", "-m", "Work")
