#pragma once

#define MANAGER FAngelscriptEngine
