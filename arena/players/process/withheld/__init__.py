"""The sandbox shows this folder in place of each package that a contest's entries may not use."""

raise ImportError(f"{__name__} is withheld from the entries of this contest")
