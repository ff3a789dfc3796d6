-- Loads the cassette in MAME's ZX81 through the ROM, plays a move of Escape!, and prints the screen.

local memory = manager.machine.devices[":maincpu"].spaces["program"]
local SIGNS = ' ##########"#$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ'
local D_FILE, VARS, NEWLINE = 0x400C, 0x4010, 118

local function screen()
    local text = ""
    for address = memory:read_u16(D_FILE), memory:read_u16(VARS) - 1 do
        local code = memory:read_u8(address)
        text = text .. (code == NEWLINE and "\n" or SIGNS:sub(code % 64 + 1, code % 64 + 1))
    end
    return (text:gsub("%s+", " "))
end

local function type_slowly(keys)
    for key in keys:gmatch(".") do
        manager.machine.natkeyboard:post(key)
        emu.wait(1)
    end
end

coroutine.wrap(function()
    emu.wait(3)
    type_slowly('j""\r')
    manager.machine.cassettes[":cassette"]:play()
    emu.wait(60)
    local before = screen()
    type_slowly("50\r")
    emu.wait(5)
    local after = screen()
    print(before)
    print(after)
    if before:find("ESCAPE") and after:find(" 50 %u") then
        print("the game answered")
    end
    manager.machine:exit()
end)()
