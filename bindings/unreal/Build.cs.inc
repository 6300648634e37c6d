// This belongs in the constructor in the Build.cs of the module that holds AngelscriptPreprocessor.cpp.
string AslFolder = System.IO.Path.Combine(ModuleDirectory, "Asl");
bool bAslOnWindows = Target.Platform == UnrealTargetPlatform.Win64;
if (!bAslOnWindows && Target.Platform != UnrealTargetPlatform.Linux)
	throw new BuildException("asl has no library for {0}. Run `asl hook --remove`, and rewrite the scripts before cooking: see `asl init`.", Target.Platform);
string AslLibrary = bAslOnWindows ? "asl.dll" : "libasl.so";
string AslLinked = System.IO.Path.Combine(AslFolder, bAslOnWindows ? "asl.dll.lib" : AslLibrary);
if (!System.IO.File.Exists(AslLinked))
	throw new BuildException("{0} is missing. If it is in another checkout, add it to version control. Otherwise run `asl hook` with --library, and the folder of the C library for {1}.", AslLinked, Target.Platform);
PrivateIncludePaths.Add(AslFolder);
PublicAdditionalLibraries.Add(AslLinked);
RuntimeDependencies.Add("$(BinaryOutputDir)/" + AslLibrary, System.IO.Path.Combine(AslFolder, AslLibrary));
