// A stand-in.
class UASClass : public UClass
{
	UE::GC::FSchemaOwner ReferenceSchema;
};
