// Small functions and classes that generated code leans on.

%template call_helper
// An expression has no room for the copies that a lambda makes, so this function beside the lifted one makes them.

$access$result $name($parameters)$attributes __generated
{
	%each locals
	$type $local = $value;
	%end
	%include $body
}

%template direct_call
$return$lambda($arguments);

%template box
// It holds a shared variable. The closures that hold the box are what keeps it alive.
%include class_macro
class $class : UObject {
	$type Value;
}

$class $maker() __generated
{
	return Cast<$class>(::NewObject(nullptr, $class, NAME_None, true));
}

$class $maker($type AslValue) __generated
{
	auto AslBox = $maker();
	AslBox.Value = AslValue;
	return AslBox;
}

%template without_const
/// The engine lets an array drop the `const` of a handle.
$type $name(const $type AslObject) __generated
{
	TArray<$type> AslObjects;
	AslObjects.Add(AslObject);
	return AslObjects[0];
}

%template copy
$type $name($type AslValue) __generated
{
	return AslValue;
}

%template map_entry
/// Holds a copy of a map's entry, since the map's iterator must not outlive its loop.
%set key $first_argument
%set value $last_argument
struct $struct {
	$key Key;
	$value Value;

	$key GetKey() __generated { return Key; }
	$value& GetValue() __generated { return Value; }
}

$struct $name($key AslKey, $value AslValue) __generated
{
	$struct AslEntry;
	AslEntry.Key = AslKey;
	AslEntry.Value = AslValue;
	return AslEntry;
}
