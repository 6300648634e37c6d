#pragma once

#define MANAGER FAngelscriptManager
