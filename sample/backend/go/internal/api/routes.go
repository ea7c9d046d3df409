package api

import (
	"encoding/json"
	"net/http"

	"example.com/spokes/fleet/internal/station"
	"example.com/spokes/fleet/internal/store"
)

func Routes(stations store.Store) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /stations", func(w http.ResponseWriter, _ *http.Request) {
		json.NewEncoder(w).Encode(stations.All())
	})
	mux.Handle("POST /stations/{id}/release", update(stations, (*station.Station).Release))
	mux.Handle("POST /stations/{id}/dock", update(stations, (*station.Station).Dock))
	return mux
}

func update(stations store.Store, change func(*station.Station) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := stations.Update(r.PathValue("id"), change); err != nil {
			http.Error(w, err.Error(), http.StatusConflict)
			return
		}
		w.WriteHeader(http.StatusNoContent)
	}
}
