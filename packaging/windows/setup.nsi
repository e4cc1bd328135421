; The per-user setup. windows_setup.py compiles it, and defines NAME, VERSION and the paths.
; Paths take backslashes: the makensis for Windows splits them only there, and Linux's takes both.

; Wine needs no 32-bit part to run the 64-bit kind, but the NSIS for Windows cannot make that.
!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
  !define /ifndef TARGET amd64-unicode
!endif
!define /ifndef TARGET x86-unicode
Target ${TARGET}
SetCompressor /SOLID lzma
SetCompressorDictSize 96  ; enough to see that the two programs hold the same modules

!define COMMAND "guardian.exe"
!define TRAY "IntentGuardian.exe"
!define LIBRARIES "_internal"
!define UNINSTALLER "Uninstall ${NAME}.exe"  ; the folder is on PATH, so not `uninstall`
!define LICENCES "THIRD-PARTY-NOTICES.txt"
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"
!define WINDOWS_KEY "Software\Microsoft\Windows\CurrentVersion"
!define APPS_LIST_KEY "${WINDOWS_KEY}\Uninstall\${APP_ID}"
!define APP_ID_KEY "Software\Classes\AppUserModelId\${APP_ID}"
!define OLDEST_BUILD 18362  ; Windows 10, version 1903

Name "${NAME}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${APPS_LIST_KEY}" "InstallLocation"
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off
BrandingText "${NAME} ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey "ProductName" "${NAME}"
VIAddVersionKey "ProductVersion" "${VERSION}"
VIAddVersionKey "FileDescription" "${NAME} Setup"
VIAddVersionKey "FileVersion" "${VERSION}"
VIAddVersionKey "LegalCopyright" "MIT licence"

!include MUI2.nsh
!include WinCore.nsh
!include WinVer.nsh
!include x64.nsh

Var Opening
Var WasRunning

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PICTURES}\side.bmp"
!define MUI_WELCOMEPAGE_TITLE "${NAME}"
!define MUI_WELCOMEPAGE_TEXT "${SUMMARY}$\n$\n$Opening"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "${NAME} is installed"
!define MUI_FINISHPAGE_TEXT "Its icon is beside the clock while it runs, perhaps behind the \
  arrow.$\n$\nIn a new terminal, the command is: guardian"
!define MUI_FINISHPAGE_RUN "$INSTDIR\${TRAY}"
!define MUI_FINISHPAGE_RUN_TEXT "&Start it now"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program and its start at login. Your \
  reminders, history and settings stay in $LOCALAPPDATA\intent-guardian."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Runs a command with no console window. Leaves its status in $0 and what it printed in $1.
!macro Guardian words
  nsExec::ExecToStack /TIMEOUT=60000 '"$INSTDIR\${COMMAND}" ${words}'
  Pop $0
  Pop $1
!macroend

!include running.nsh
!include shortcut.nsh
!include user_path.nsh

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastWin10}
  ${OrIfNot} ${AtLeastBuild} ${OLDEST_BUILD}
    MessageBox MB_ICONSTOP "${NAME} needs 64-bit Windows 10, version 1903 or later." /SD IDOK
    Abort
  ${EndIf}
  Call RefuseSecondSetup
  ReadRegStr $0 HKCU "${APPS_LIST_KEY}" "DisplayVersion"
  ${If} $0 == ""
    StrCpy $Opening "It is installed for you alone, needs no administrator, and starts when you \
      log in. What it sees stays on this computer."
  ${Else}
    StrCpy $Opening "This closes version $0 and puts ${VERSION} in its place. Your reminders, \
      history and settings are kept."
  ${EndIf}
FunctionEnd

Function RefuseAnothersFolder
  ReadRegStr $0 HKCU "${APPS_LIST_KEY}" "InstallLocation"
  ${If} $0 != $INSTDIR
  ${AndIf} ${FileExists} "$INSTDIR\${LIBRARIES}\*.*"
  ${AndIfNot} ${FileExists} "$INSTDIR\${UNINSTALLER}"
    Abort "$INSTDIR holds another program: choose a folder of its own."
  ${EndIf}
FunctionEnd

Function NoteWhetherItRuns
  ${If} ${FileExists} "$INSTDIR\${COMMAND}"
    !insertmacro Guardian "status --json"
    StrCpy $0 '"running": true'
    System::Call "shlwapi::StrStrW(w r1, w r0) p .r2"
    StrCpy $WasRunning $2
  ${EndIf}
FunctionEnd

Function AddToAppsList
  WriteRegStr HKCU "${APPS_LIST_KEY}" "DisplayName" "${NAME}"
  WriteRegStr HKCU "${APPS_LIST_KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${APPS_LIST_KEY}" "DisplayIcon" "$INSTDIR\${TRAY}"
  WriteRegStr HKCU "${APPS_LIST_KEY}" "Publisher" "${NAME}"
  WriteRegStr HKCU "${APPS_LIST_KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${APPS_LIST_KEY}" "UninstallString" '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr HKCU "${APPS_LIST_KEY}" "QuietUninstallString" '"$INSTDIR\${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${APPS_LIST_KEY}" "EstimatedSize" ${KILOBYTES}
  WriteRegDWORD HKCU "${APPS_LIST_KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${APPS_LIST_KEY}" "NoRepair" 1
FunctionEnd

Section
  Call RefuseAnothersFolder
  Call NoteWhetherItRuns
  Call RemoveProgram  ; a library that the old version left could be loaded by the new one

  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"  ; first, so that a broken-off setup can be undone
  File "${BUNDLE}\${LIBRARIES}\${LICENCES}"
  File /r "${BUNDLE}\${LIBRARIES}"
  File "${BUNDLE}\${COMMAND}" "${BUNDLE}\${TRAY}"  ; last, so that nothing starts half of it

  ReadRegStr $0 HKCU "${APPS_LIST_KEY}" "InstallLocation"
  ${If} $0 == ""  ; an upgrade respects the person's choice
    !insertmacro Guardian "autostart on"
    DetailPrint "$1"
  ${EndIf}
  Call AddToAppsList
  Call CreateStartMenuEntry
  WriteRegStr HKCU "${APP_ID_KEY}" "DisplayName" "${NAME}"
  Call AddToPath

  ${If} ${Silent}
  ${AndIf} $WasRunning P<> 0
    Exec '"$INSTDIR\${TRAY}"'
  ${EndIf}
SectionEnd

Function un.onInit
  Call un.RefuseSecondSetup
FunctionEnd

; Not by `guardian autostart off`: the program may be broken, and the entry may be a pip install's.
Function un.RemoveAutostart
  ReadRegStr $0 HKCU "${WINDOWS_KEY}\Run" "${NAME}"
  StrCpy $1 "$INSTDIR\${TRAY}"
  System::Call "shlwapi::StrStrIW(w r0, w r1) p .r2"
  ${If} $2 P<> 0
    DeleteRegValue HKCU "${WINDOWS_KEY}\Run" "${NAME}"
    DeleteRegValue HKCU "${WINDOWS_KEY}\Explorer\StartupApproved\Run" "${NAME}"
  ${EndIf}
FunctionEnd

Section Uninstall
  Call un.RemoveProgram
  Call un.RemoveAutostart
  Call un.RemoveFromPath
  Delete "${SHORTCUT}"
  DeleteRegKey HKCU "${APP_ID_KEY}"
  DeleteRegKey HKCU "Software\Classes\${SCHEME}"  ; the program adds it, for its toasts' buttons
  DeleteRegKey HKCU "${APPS_LIST_KEY}"
  Delete "$INSTDIR\${LICENCES}"
  Delete "$INSTDIR\${UNINSTALLER}"
  RMDir "$INSTDIR"
SectionEnd
