class Shape {
    int sides;

    Shape(int sides) {
        this.sides = sides;
    }

    public int area() {
        return 0;
    }

    public boolean covers(Shape other) {
        return other != null && area() >= other.area();
    }
}

class Square extends Shape {
    int width;

    Square(int width) {
        super(4);
        this.width = width;
    }

    public int area() {
        return width * width;
    }
}

class Shapes {
    static Shape largest(Shape[] shapes) {
        Shape best = null;
        for (int i = 0; i < shapes.length; i++) {
            if (best == null || shapes[i].covers(best)) {
                best = shapes[i];
            }
        }
        return best;
    }

    public static void main(String[] args) {
        Shape[] shapes = new Shape[3];
        int count = 0;
        while (count < 3) {
            shapes[count] = new Square((count + 1) * 2);
            count = count + 1;
        }
        Shape best = largest(shapes);
        if (best instanceof Square) {
            System.out.println(((Square) best).width);
        } else {
            System.out.println("no square");
        }
    }
}
