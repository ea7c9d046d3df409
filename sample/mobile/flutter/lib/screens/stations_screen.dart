import 'package:flutter/material.dart';

import '../models/station.dart';
import '../widgets/station_tile.dart';

class StationsScreen extends StatelessWidget {
  const StationsScreen({super.key, required this.stations});

  final Future<List<Station>> stations;

  @override
  Widget build(BuildContext context) {
    return Scaffold(
      appBar: AppBar(title: const Text('Stations')),
      body: FutureBuilder(
        future: stations,
        builder: (context, snapshot) => ListView(
          children: [for (final station in snapshot.data ?? <Station>[]) StationTile(station)],
        ),
      ),
    );
  }
}
