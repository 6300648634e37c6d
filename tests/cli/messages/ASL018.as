//// [plain] A captured name
void later(int size) { schedule([=]() { resize(size = 2); }); }
