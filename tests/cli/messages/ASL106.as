//// [plain] A reference
class Door {}
void later(Door& door) { schedule([door]() { open(door); }); }
void open(const Door@ door) {}

//// [plain] A constant reference, with a subclass in sight
class Door {}
class Gate : Door {}
void later(const Door&in door) { schedule([=]() { open(door); }); }
void open(const Door@ door) {}
