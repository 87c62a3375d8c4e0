import os

# Compiled rules check every index and every store, unless the run asks for the engine as users get it.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
# Whatever the machine's locale.
os.environ["RIXE_LANG"] = "en"
