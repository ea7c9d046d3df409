package config

import "os"

type Config struct {
	Address string
}

// Load reads the settings from the environment.
func Load() Config {
	if address, ok := os.LookupEnv("FLEET_ADDRESS"); ok {
		return Config{Address: address}
	}
	return Config{Address: "localhost:8081"}
}
