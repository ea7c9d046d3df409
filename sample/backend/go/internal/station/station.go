package station

import "errors"

var (
	ErrEmpty = errors.New("no bike is left")
	ErrFull  = errors.New("no dock is free")
)

type Station struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Docks int    `json:"docks"`
	Bikes int    `json:"bikes"`
}

func (s *Station) Release() error {
	if s.Bikes == 0 {
		return ErrEmpty
	}
	s.Bikes--
	return nil
}

func (s *Station) Dock() error {
	if s.Bikes == s.Docks {
		return ErrFull
	}
	s.Bikes++
	return nil
}
