package main

import (
	"log"
	"net/http"

	"example.com/spokes/fleet/internal/api"
	"example.com/spokes/fleet/internal/config"
	"example.com/spokes/fleet/internal/station"
	"example.com/spokes/fleet/internal/store"
)

func main() {
	stations := store.NewMemory(
		station.Station{ID: "harbour", Name: "Harbour", Docks: 12, Bikes: 7},
		station.Station{ID: "library", Name: "Library", Docks: 8, Bikes: 1},
	)
	address := config.Load().Address
	log.Printf("listening on %s", address)
	log.Fatal(http.ListenAndServe(address, api.Logged(api.Routes(stations))))
}
