// A stand-in.
public class Code : ModuleRules
{
	public Code(ReadOnlyTargetRules Target) : base(Target)
	{
			// asl hook: begin
			// This belongs in the constructor in the Build.cs of the module that holds AngelscriptPreprocessor.cpp.
			string AslFolder = System.IO.Path.Combine(ModuleDirectory, "Asl");
			bool bAslOnWindows = Target.Platform == UnrealTargetPlatform.Win64;
			if (!bAslOnWindows && Target.Platform != UnrealTargetPlatform.Linux)
				throw new BuildException("asl has no library for {0}. Run `asl hook --remove`, and rewrite the scripts before cooking: see `asl init`.", Target.Platform);
			string AslLibrary = bAslOnWindows ? "asl.dll" : "libasl.so";
			string AslLinked = System.IO.Path.Combine(AslFolder, bAslOnWindows ? "asl.dll.lib" : AslLibrary);
			if (!System.IO.File.Exists(AslLinked))
				throw new BuildException("{0} is missing. Run `asl hook` with --library, and the `lib` folder of the download for {1}.", AslLinked, Target.Platform);
			PrivateIncludePaths.Add(AslFolder);
			PublicAdditionalLibraries.Add(AslLinked);
			RuntimeDependencies.Add("$(BinaryOutputDir)/" + AslLibrary, System.IO.Path.Combine(AslFolder, AslLibrary));
			// asl hook: end 72f41d7914073576
		SetUp();
	}
}