import 'dart:convert';

import 'package:http/http.dart' as http;

import '../models/station.dart';

class Client {
  const Client(this.base);

  final Uri base;

  Future<List<Station>> stations() async {
    final rows = jsonDecode(await http.read(base.resolve('stations'))) as List;
    return [for (final row in rows) Station.fromJson(row)];
  }
}
