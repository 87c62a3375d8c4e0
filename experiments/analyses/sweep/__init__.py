"""`sweep`: how does the outcome move over a grid?"""
