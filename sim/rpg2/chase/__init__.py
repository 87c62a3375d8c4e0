"""Vehicles (7): a chase in measures, contact, and shots from one vehicle at another."""
