//// [plain] A reference
class Door {}
void later(Door& door) { schedule([door]() { open(door); }); }

//// [plain] A constant reference, with a subclass in sight
class Door {}
class Gate : Door {}
void later(const Door&in door) { schedule([=]() { open(door); }); }
