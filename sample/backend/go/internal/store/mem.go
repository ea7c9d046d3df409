package store

import (
	"slices"
	"sync"

	"example.com/spokes/fleet/internal/station"
)

type Memory struct {
	mutex    sync.Mutex
	stations []station.Station
}

func NewMemory(stations ...station.Station) *Memory {
	return &Memory{stations: stations}
}

func (m *Memory) All() []station.Station {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return slices.Clone(m.stations)
}

func (m *Memory) Update(id string, change func(*station.Station) error) error {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for i := range m.stations {
		if m.stations[i].ID == id {
			return change(&m.stations[i])
		}
	}
	return ErrNotFound
}
