funcdef int Step(int value);

Step@ adder(int amount)
{
	return [amount](int value) {
		return value + amount;
	};
}
