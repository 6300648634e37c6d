// Paste into the constructor in the Build.cs of the module that holds AngelscriptPreprocessor.cpp.
string AslFolder = System.IO.Path.Combine(ModuleDirectory, "Asl");
bool bAslOnWindows = Target.Platform == UnrealTargetPlatform.Win64;
string AslLibrary = bAslOnWindows ? "asl.dll" : "libasl.so";
PrivateIncludePaths.Add(AslFolder);
PublicAdditionalLibraries.Add(System.IO.Path.Combine(AslFolder, bAslOnWindows ? "asl.dll.lib" : AslLibrary));
RuntimeDependencies.Add("$(BinaryOutputDir)/" + AslLibrary, System.IO.Path.Combine(AslFolder, AslLibrary));
