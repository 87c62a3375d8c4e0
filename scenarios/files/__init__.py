"""Reading and writing files: TOML, spreadsheets and Foundry actors."""
