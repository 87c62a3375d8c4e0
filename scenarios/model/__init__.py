"""From the tables of a file to checked fighters and sides."""
