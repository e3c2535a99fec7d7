@echo off
rem Runs amazons-host with these arguments. With none, as on a double click, it opens the board.
if [%1]==[] ("%~dp0bin\amazons-host.exe" serve) else "%~dp0bin\amazons-host.exe" %*
