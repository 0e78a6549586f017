@echo off
title War
if not exist "%~dp0runtime\python.exe" (
  echo War is still inside its zip file. Right-click the zip file and choose Extract All.
  echo Then double-click Start War in the new folder.
  pause
  exit /b 1
)
"%~dp0runtime\python.exe" -m war_server --open %*
if errorlevel 1 (
  echo.
  echo War has stopped. The lines above say why.
  pause
  exit /b 1
)
