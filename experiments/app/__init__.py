"""`rixe app`: the library's face in the browser, over a folder of ordinary files."""
