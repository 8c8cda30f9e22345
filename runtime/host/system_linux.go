package host

// executable names this program, even after its file has been replaced by a newer build.
func executable() (string, error) { return "/proc/self/exe", nil }
