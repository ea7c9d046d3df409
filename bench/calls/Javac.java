// Prints the links that javac finds in a folder. Usage: java Javac.java <folder> [class path]
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.tools.*;

public class Javac extends TreePathScanner<Void, Void> {
  static Path root;
  static Trees trees;
  /** Where each type, method and constructor is declared. */
  static final Map<Element, String> declared = new HashMap<>();
  static final List<Map.Entry<String, Element>> links = new ArrayList<>();

  public static void main(String[] args) throws Exception {
    root = Path.of(args[0]).toRealPath();
    var compiler = ToolProvider.getSystemJavaCompiler();
    var manager = compiler.getStandardFileManager(null, null, java.nio.charset.StandardCharsets.UTF_8);
    var paths = Files.walk(root).filter(path -> path.toString().matches(".*(?<!-info)\\.java")).toList();
    var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-cp", args.length > 1 ? args[1] : "");
    var sources = manager.getJavaFileObjectsFromPaths(paths);
    var task = (JavacTask) compiler.getTask(null, manager, null, options, null, sources);
    trees = Trees.instance(task);
    var units = task.parse();
    task.analyze();
    for (var unit : units) new Javac().scan(unit, null);
    for (var link : links)
      if (declared.containsKey(link.getValue()))
        System.out.println(link.getKey() + "\t" + declared.get(link.getValue()));
  }

  @Override
  public Void visitCompilationUnit(CompilationUnitTree tree, Void none) {
    System.out.println("read\t" + place(0));
    return super.visitCompilationUnit(tree, none);
  }

  @Override
  public Void visitClass(ClassTree tree, Void none) {
    declare(tree, tree.getModifiers());
    var place = declared.get(element(tree));
    var isInterface = tree.getKind() == Tree.Kind.INTERFACE;
    if (!tree.getSimpleName().isEmpty() && place != null) {
      if (tree.getExtendsClause() != null) link("inherits", place, element(tree.getExtendsClause()));
      for (var base : tree.getImplementsClause())
        link(isInterface ? "inherits" : "implements", place, element(base));
    }
    return super.visitClass(tree, none);
  }

  @Override
  public Void visitMethod(MethodTree tree, Void none) {
    declare(tree, tree.getModifiers());
    return super.visitMethod(tree, none);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree tree, Void none) {
    if (isWritten(tree)) link("calls", place(start(tree)), element(tree));
    return super.visitMethodInvocation(tree, none);
  }

  @Override
  public Void visitNewClass(NewClassTree tree, Void none) {
    var target = tree.getClassBody() == null ? element(tree) : findBaseConstructor(tree);
    if (isWritten(tree)) link("calls", place(start(tree)), target);
    return super.visitNewClass(tree, none);
  }

  /** An anonymous class gets a constructor whose only statement calls its base's. */
  Element findBaseConstructor(NewClassTree tree) {
    var members = tree.getClassBody().getMembers();
    var base = element(tree.getIdentifier());
    if (base == null || base.getKind().isInterface() || members.isEmpty()) return base;
    return members.get(0) instanceof MethodTree first
            && first.getName().contentEquals("<init>")
            && first.getBody().getStatements().get(0) instanceof ExpressionStatementTree call
        ? element(call.getExpression())
        : base;
  }

  void declare(Tree tree, ModifiersTree modifiers) {
    var end = trees.getSourcePositions().getEndPosition(getCurrentPath().getCompilationUnit(), modifiers);
    declared.put(element(tree), place(Math.max(start(tree), end)));
  }

  void link(String type, String place, Element target) {
    if (target != null) links.add(Map.entry(type + "\t" + place, target));
  }

  /** The compiler adds calls of its own, such as `super()`, which have no end. */
  boolean isWritten(Tree tree) {
    return trees.getSourcePositions().getEndPosition(getCurrentPath().getCompilationUnit(), tree) >= 0;
  }

  Element element(Tree tree) {
    return trees.getElement(new TreePath(getCurrentPath(), tree));
  }

  long start(Tree tree) {
    return trees.getSourcePositions().getStartPosition(getCurrentPath().getCompilationUnit(), tree);
  }

  String place(long offset) {
    var unit = getCurrentPath().getCompilationUnit();
    var path = root.relativize(Path.of(unit.getSourceFile().toUri())).toString().replace('\\', '/');
    return path + "\t" + unit.getLineMap().getLineNumber(Math.max(0, offset));
  }
}
