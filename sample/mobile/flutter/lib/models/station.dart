class Station {
  Station.fromJson(Map<String, dynamic> json)
      : name = json['name'] as String,
        bikes = json['bikes'] as int;

  final String name;
  final int bikes;

  bool get isEmpty => bikes == 0;
}
