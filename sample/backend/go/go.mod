module example.com/spokes/fleet

go 1.22
