package store

import (
	"errors"

	"example.com/spokes/fleet/internal/station"
)

var ErrNotFound = errors.New("no such station")

type Store interface {
	All() []station.Station
	Update(id string, change func(*station.Station) error) error
}
