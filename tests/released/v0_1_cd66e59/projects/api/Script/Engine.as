int Count(UClock Clock)
{
    auto Turns = Clock.Turns;
    auto Teeth = Clock.Gear.Teeth;
    auto Other = Clocks::Find(UClock);
    return [Turns, Teeth, OtherTurns = Other.Turns] { return Turns + Teeth + OtherTurns; }();
}
