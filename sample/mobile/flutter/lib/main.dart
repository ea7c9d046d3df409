import 'package:flutter/material.dart';
import 'package:spokes/api/client.dart';
import 'package:spokes/screens/stations_screen.dart';

void main() {
  final client = Client(Uri.parse('http://localhost:8080'));
  runApp(MaterialApp(title: 'Spokes', home: StationsScreen(stations: client.stations())));
}
