"""`balance`: what should I change?"""
