"""The monster and equipment files of the 5e-bits SRD database, read as they are published."""
