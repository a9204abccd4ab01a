"""Reading and writing any file, and saying what is wrong with one."""
