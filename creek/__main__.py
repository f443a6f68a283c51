"""`python -m creek` is the `creek` command."""

from creek.cli import main

if __name__ == "__main__":
    main()
