"""What plugins implement and receive. Importing these modules loads no NumPy."""
