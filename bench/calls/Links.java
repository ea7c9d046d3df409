// Prints the links that javac finds in a folder. Usage: java Links.java <folder> [class path]
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.tools.*;

public class Links {
  public static void main(String[] args) throws Exception {
    Path root = Path.of(args[0]).toRealPath();
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<Path> files =
        Files.walk(root).filter(p -> p.toString().endsWith(".java") && !p.endsWith("module-info.java")).sorted().toList();
    // Libraries may be missing, so javac has to carry on after errors.
    List<String> options =
        List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-cp", args.length > 1 ? args[1] : "");
    var sources = compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromPaths(files);
    JavacTask task = (JavacTask) compiler.getTask(null, null, problem -> {}, options, null, sources);
    var units = task.parse();
    task.analyze();
    Trees trees = Trees.instance(task);

    var scanner = new TreePathScanner<Void, Void>() {
      String place(TreePath path) {
        CompilationUnitTree unit = path.getCompilationUnit();
        long start = trees.getSourcePositions().getStartPosition(unit, path.getLeaf());
        return root.relativize(Path.of(unit.getSourceFile().toUri())) + "\t" + unit.getLineMap().getLineNumber(start);
      }

      /** Whether it is in the text, unlike the `super()` that javac adds. */
      boolean isWritten(TreePath path) {
        return trees.getSourcePositions().getEndPosition(path.getCompilationUnit(), path.getLeaf()) >= 0;
      }

      void add(String type, Tree used) {
        Element target = trees.getElement(new TreePath(getCurrentPath(), used));
        if (target == null || !isWritten(getCurrentPath())) return;
        TreePath to = trees.getPath(target);
        if (to == null && target instanceof ExecutableElement) to = trees.getPath(target.getEnclosingElement());
        if (to != null) System.out.println(type + "\t" + place(getCurrentPath()) + "\t" + place(to));
      }

      @Override
      public Void visitMethodInvocation(MethodInvocationTree call, Void none) {
        add("calls", call.getMethodSelect());
        return super.visitMethodInvocation(call, none);
      }

      @Override
      public Void visitNewClass(NewClassTree call, Void none) {
        add("calls", call.getClassBody() == null ? call : call.getIdentifier());
        return super.visitNewClass(call, none);
      }

      @Override
      public Void visitClass(ClassTree type, Void none) {
        if (!type.getSimpleName().isEmpty()) {
          if (type.getExtendsClause() != null) add("inherits", type.getExtendsClause());
          for (Tree base : type.getImplementsClause())
            add(type.getKind() == Tree.Kind.INTERFACE ? "inherits" : "implements", base);
        }
        return super.visitClass(type, none);
      }
    };
    for (CompilationUnitTree unit : units) scanner.scan(unit, null);
  }
}
