; Calls are not read in shell scripts.
