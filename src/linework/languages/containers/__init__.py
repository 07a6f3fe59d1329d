"""What the readers of Compose files and Kubernetes manifests share.

These files hold secrets. A setting's value is only ever compared with the names of services. It
is never copied into a model or a diagnostic.
"""
