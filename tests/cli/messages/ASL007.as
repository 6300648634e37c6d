//// The delegate is not in script
void Fill() { Percent.BindLambda([]() { return 0.5; }); }

//// The value is not in script
void Fill() { Percent.BindLambda([]() { return FindPercent(); }); }

//// The values differ
void Fill() { auto Pick = [](bool bWhole) { if (bWhole) return 1; return 0.5; }; }
