// This script has no lambda, and is rewritten for its delegate alone.
delegate void FReward(int Amount) owning;
