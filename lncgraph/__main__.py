"""`python -m lncgraph`."""

from lncgraph.cli import main

if __name__ == "__main__":
    main()
