// Small classes and functions that generated code uses.

%template collectable
// The collector tracks only the classes that it thinks can be part of a cycle. For a handle of a `final` class it
// overlooks that class's function handles, and so misses cycles. This field is always null, and makes it track the class.
$class@ asl_collectable;

%template empty_box
// The box of a local. It is made before the local's initializer runs, which may capture it.
${shared}final class $class
{
	%if is_handle
	%include collectable
	%end
	$type Value;
}

%template filled_box
// The box of a parameter or of a captured copy.
${shared}final class $class
{
	%if is_handle
	%include collectable
	%end
	$type Value = asl_value;
	$class($parameter asl_value) {}
}

$shared$class@ $factory($parameter asl_value)
{
	$class asl_box(asl_value);
	return asl_box;
}

%template default_argument
$shared$type $name()
{
	return $value;
}
