import 'package:flutter/material.dart';

import '../models/station.dart';

class StationTile extends StatelessWidget {
  const StationTile(this.station, {super.key});

  final Station station;

  @override
  Widget build(BuildContext context) {
    return ListTile(
      enabled: !station.isEmpty,
      leading: const Icon(Icons.pedal_bike),
      title: Text(station.name),
      trailing: Text('${station.bikes}'),
    );
  }
}
