"""`day`: does the party survive them all in a row?"""
