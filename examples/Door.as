// `asl rewrite` turns each lambda's body into a method, on the line of a closing brace.
// Every other line stays where it is. A comment with `@asl` names a body's source line.
class ADoor : AActor
{
    bool bOpen = false;

    void Open()
    {
        System::SetTimer([] { Close(); }, 3.0, false);
        bOpen = true;
    }

    void Close()
    {
        bOpen = false;
    }

    int Area(int Scale)
    {
        auto Grow = [Scale](int X) { return X * Scale; };
        int Width = Grow(90);
        int Height = Grow(200);
        return Width * Height;
    }
}
