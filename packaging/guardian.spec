# PyInstaller's recipe on all three systems. It makes the folder `guardian`, and on macOS the .app.
import sys
from pathlib import Path
from types import SimpleNamespace

sys.path[:0] = [SPECPATH, str(Path(SPECPATH).parent)]

import contents
import notices
import own_code
import product

if sys.platform == "win32":
    import pefile

    # It collects garbage after each DLL that it reads, which among Qt's plugins takes minutes.
    # PyInstaller stops that too, but only after it has been through them.
    pefile.gc = SimpleNamespace(collect=lambda: 0)

needs = Path(workpath, "needs")
own_code.write_needs(needs)
analysis = Analysis(
    [str(product.PACKAGING / "frozen" / "entry.py")],
    pathex=[str(needs), str(product.PACKAGING / "frozen")],
    runtime_hooks=[str(product.PACKAGING / "frozen" / "host_entry.py")],
    datas=contents.data_files(),
    hiddenimports=contents.imported_by_name(),
    # PyInstaller would add the first itself, and then find the list changed at every later build.
    excludes=["__main__", *own_code.PACKAGES, *contents.UNUSED_MODULES],
    module_collection_mode={"apprise": "pyz+py"},  # it lists its folder to find its services
)
own_code.note_found(needs, analysis.pure)
binaries, datas = contents.trimmed(analysis.binaries), contents.trimmed(analysis.datas)
# This hook would load Qt into every process, the resident one too, and name our plugins in the
# environment of every child. PySide's wheels find their plugins without it.
scripts = [script for script in analysis.scripts if script[0] != "pyi_rth_pyside6"]

notices_file = Path(workpath, notices.FILE_NAME)
notices.write(notices_file, [entry[1] for entry in (*analysis.pure, *binaries, *scripts)])
datas += [(notices.FILE_NAME, str(notices_file), "DATA"), *own_code.resources()]

modules = PYZ(analysis.pure, own_code.modules())
icon = product.write_icon(Path(workpath))


def program(name, console):
    return EXE(
        modules,
        scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=icon,
        upx=False,
        version=product.windows_version(name) if sys.platform == "win32" else None,
    )


programs = [program("guardian", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program("IntentGuardian", console=False))
folder = COLLECT(*programs, binaries, datas, name="guardian", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{product.NAME}.app",
        icon=icon,
        bundle_identifier=product.BUNDLE_ID,
        version=product.VERSION,
        info_plist=product.info_plist(),
    )
