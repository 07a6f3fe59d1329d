"""`python -m linework`."""

from linework.cli import main

if __name__ == "__main__":
    main()
