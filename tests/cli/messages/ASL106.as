//// [plain] A reference
class Door {}
void later(Door& door) { schedule([door]() { open(door); }); }

//// [plain] A constant reference, with a subclass in sight
class Door {}
class Gate : Door {}
void later(const Door&in door) { schedule([=]() { open(door); }); }

//// [plain] No default constructor
class Door { Door(int width) {} }
void later(Door door) { schedule([Door door]() { open(door); }); }

//// [plain] A copy constructor
class Door { Door() {} Door(const Door&in other) {} }
void later(Door door) { schedule([door]() { open(door); }); }
