"""`stress`: what would turn this fight?"""
