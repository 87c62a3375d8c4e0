"""The folder, and its fights as forms read and change them."""
