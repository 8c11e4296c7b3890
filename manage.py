#!/usr/bin/env python3
from evalsite.cli import main

if __name__ == "__main__":
    main()
