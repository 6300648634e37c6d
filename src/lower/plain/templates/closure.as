// What a lambda needs at the end of the file. `$shared` is `shared ` or nothing.

%template called_on_the_spot
// The lifted function is called directly. A function handle would keep `this` alive until the collector ran.
${shared}final class $class
{
	%include captures
}

%include factories

%template function_handle
// A handle of this funcdef converts to any other with the same signature, whoever declared it.
${shared}funcdef $result $funcdef($named_parameters);
%if has_captures
%include closure
%elif !is_in_class

$shared$funcdef@ $factory()
{
	return @$lifted;
}
%end
%if is_once

%include once
%end

%template closure
%if is_in_class
${shared}funcdef $result $body_funcdef($body_parameters);
%end

${shared}final class $class
{
	%if is_in_class
	// A delegate to the lifted method. It holds `this`, and makes the collector track the class.
	$body_funcdef@ asl_body = asl_function;
	%elif holds_handle
	%include collectable
	%end
	%include captures

	$result asl_invoke($parameters)
	{
		%if is_in_class
		${return}asl_body($body_arguments);
		%else
		$return$lifted($body_arguments);
		%end
	}

	$funcdef@ asl_handle()
	{
		return $funcdef(this.asl_invoke);
	}
}

%include factories

%template captures
// A member's initializer can use the constructor's parameters, and copies an object as `T copy = value;` does.
%each first_captures
$type $field = $value;
%end
%each later_captures
$type $field;
%end
$class($factory_parameters) {}

%template factories
// The compiler reads `Class(value)` as a conversion, which may copy the value once more. A declaration does not.
$shared$class@ $factory($factory_parameters)
{
	$class asl_closure($factory_arguments);
	return asl_closure;
}
%each later_captures

$shared$class@ $setter($parameter asl_value, $class@ asl_closure)
{
	%if is_handle
	@asl_closure.$field = asl_value;
	%else
	asl_closure.$field = asl_value;
	%end
	return asl_closure;
}
%end

%template once
/// Holds a callback that runs once. It drops the function handle as it calls it, which frees `this` and the captures.
${shared}final class $once_class
{
	$funcdef@ asl_pending;
	%if later_result == zero
	// The VM fills a new object's fields with zeros. A local would have no value.
	$result_variable asl_result;
	%end

	$result asl_invoke($parameters)
	{
		if (asl_pending is null)
			%if later_result == zero
			return asl_result;
			%elif later_result == object
			return $result_variable();
			%else
			return;
			%end
		$funcdef@ asl_running = asl_pending;
		@asl_pending = null;
		${return}asl_running($arguments);
	}
}

$shared$funcdef@ $once_factory($funcdef@ asl_function)
{
	$once_class asl_once;
	@asl_once.asl_pending = asl_function;
	return $funcdef(asl_once.asl_invoke);
}
