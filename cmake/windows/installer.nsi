; Installs FOLDER/files for one user, without elevation. packages.cmake gives VERSION, FOLDER and ICON.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor zlib

!include LogicLib.nsh
!include MUI2.nsh

!define CLASSES "Software\Classes"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Kasuri"
!define EDITOR "$INSTDIR\kasuri-editor.exe"
!define PLAYER "$INSTDIR\kasuri-player.exe"

Name Kasuri
OutFile "${FOLDER}/kasuri-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\Kasuri"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
BrandingText "Kasuri ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${EDITOR}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes Kasuri. Your games and your settings stay."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be written to, and would be left behind.
!macro AwaitEnd PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${ExitDo}
    ${EndIf}
    ${If} ${Cmd} 'MessageBox MB_RETRYCANCEL "Kasuri is running. Close it first." /SD IDCANCEL IDCANCEL'
      Abort
    ${EndIf}
  ${Loop}
!macroend

!macro ForEachType DO
  !insertmacro ${DO} .kpack Kasuri.Pack "Kasuri game"
  !insertmacro ${DO} .klib Kasuri.Library "Kasuri library"
  !insertmacro ${DO} .kreplay Kasuri.Replay "Kasuri replay"
  !insertmacro ${DO} .kruns Kasuri.Runs "Kasuri players' runs"
!macroend

; Lists the editor under "Open with".
!macro OfferType EXTENSION CLASS NAME
  WriteRegStr HKCU "${CLASSES}\${CLASS}" "" "${NAME}"
  WriteRegStr HKCU "${CLASSES}\${CLASS}\DefaultIcon" "" "${EDITOR},0"
  WriteRegStr HKCU "${CLASSES}\${CLASS}\shell" "" open
  WriteRegStr HKCU "${CLASSES}\${CLASS}\shell\open\command" "" '"${EDITOR}" "%1"'
  WriteRegStr HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${CLASS}" ""
!macroend

!macro TakeType EXTENSION CLASS NAME
  !insertmacro OfferType "${EXTENSION}" "${CLASS}" "${NAME}"
  WriteRegStr HKCU "${CLASSES}\${EXTENSION}" "" "${CLASS}"
!macroend

!macro OfferPlay CLASS
  WriteRegStr HKCU "${CLASSES}\${CLASS}\shell\play" "" Play
  WriteRegStr HKCU "${CLASSES}\${CLASS}\shell\play\command" "" '"${PLAYER}" "%1"'
!macroend

!macro DropType EXTENSION CLASS NAME
  DeleteRegKey HKCU "${CLASSES}\${CLASS}"
  DeleteRegValue HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${CLASS}"
  DeleteRegKey /ifempty HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids"
  ReadRegStr $0 HKCU "${CLASSES}\${EXTENSION}" ""
  ${If} $0 == "${CLASS}"
    DeleteRegValue HKCU "${CLASSES}\${EXTENSION}" ""
  ${EndIf}
  DeleteRegKey /ifempty HKCU "${CLASSES}\${EXTENSION}"
!macroend

; SHCNE_ASSOCCHANGED
!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro AwaitEnd "${EDITOR}"
  !insertmacro AwaitEnd "${PLAYER}"

  ; An earlier version knows best which files it has.
  ${If} ${FileExists} "$INSTDIR\uninstall-kasuri.exe"
    ExecWait '"$INSTDIR\uninstall-kasuri.exe" /S _?=$INSTDIR'
  ${EndIf}

  SetOutPath "$INSTDIR"
  File /r "${FOLDER}/files/*"
  WriteUninstaller "$INSTDIR\uninstall-kasuri.exe"

  CreateShortcut "$SMPROGRAMS\Kasuri.lnk" "${EDITOR}"
  CreateShortcut "$SMPROGRAMS\Kasuri Player.lnk" "${PLAYER}"

  ; Levels are .json, which stays with whatever program has it.
  !insertmacro ForEachType TakeType
  !insertmacro OfferType .json Kasuri.Level "Kasuri level"
  !insertmacro OfferPlay Kasuri.Pack
  !insertmacro OfferPlay Kasuri.Replay
  !insertmacro TellExplorer

  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${ENTRY}" EstimatedSize $0
  WriteRegStr HKCU "${ENTRY}" DisplayName Kasuri
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${EDITOR}"
  WriteRegStr HKCU "${ENTRY}" Publisher "The Kasuri project"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall-kasuri.exe"'
  WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall-kasuri.exe" /S'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro AwaitEnd "${EDITOR}"
  !insertmacro AwaitEnd "${PLAYER}"

  !include "${FOLDER}/removals.nsh"
  Delete "$INSTDIR\uninstall-kasuri.exe"
  RMDir "$INSTDIR"

  ; A later installation in another folder has taken over the rest.
  ReadRegStr $0 HKCU "${ENTRY}" InstallLocation
  ${If} $0 == $INSTDIR
    Delete "$SMPROGRAMS\Kasuri.lnk"
    Delete "$SMPROGRAMS\Kasuri Player.lnk"
    !insertmacro ForEachType DropType
    !insertmacro DropType .json Kasuri.Level ""
    DeleteRegKey HKCU "${ENTRY}"
    !insertmacro TellExplorer
  ${EndIf}
SectionEnd
